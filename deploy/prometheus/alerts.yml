# Alerts for the job `kosynka`. Name this file under `rule_files` in prometheus.yml.
groups:
  - name: kosynka
    rules:
      - alert: KosynkaErrors
        expr: |
          sum(rate(kosynka_http_requests_total{status=~"5.."}[5m]))
            / sum(rate(kosynka_http_requests_total[5m])) > 0.01
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: More than 1% of requests fail. The log has each with its request id.

      - alert: KosynkaSlowMoves
        expr: |
          histogram_quantile(0.95, sum by (le) (rate(
            kosynka_http_request_duration_seconds_bucket{route="/api/v1/games/{id}/move/"}[5m]
          ))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in twenty takes over 250 ms. Check the processors and the database.

      - alert: KosynkaCopyNotReady
        expr: kosynka_ready == 0 or up{job="kosynka"} == 0
        for: 2m # longer than a failover
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is down, or cannot use the database."

      - alert: KosynkaCleanupNotRun
        # `max_over_time` carries the value across a restart, which would reset the `for`.
        expr: time() - max(max_over_time(kosynka_last_cleanup_timestamp_seconds[1h])) > 86400
        for: 25h # one run may be missed, and a new installation has had none
        labels: {severity: warning}
        annotations:
          summary: The daily `kosynka cleanup` has missed a day.
