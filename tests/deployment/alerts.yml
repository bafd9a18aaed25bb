# For `promtool test rules`: each alert is silent on a healthy service, and fires on its fault.
rule_files: [../../deploy/prometheus/alerts.yml]
evaluation_interval: 1m
tests:
  - name: healthy for 20 minutes, then failing
    interval: 1m
    input_series:
      - series: kosynka_http_requests_total{status="200"}
        values: 0+1000x40
      - series: kosynka_http_requests_total{status="503"}
        values: 0+1x20 120+100x19
      - series: kosynka_http_request_duration_seconds_bucket{route="/api/v1/games/{id}/move/",le="0.1"}
        values: 0+100x20 2000+0x19
      - series: kosynka_http_request_duration_seconds_bucket{route="/api/v1/games/{id}/move/",le="1.0"}
        values: 0+100x40
      - series: kosynka_http_request_duration_seconds_bucket{route="/api/v1/games/{id}/move/",le="+Inf"}
        values: 0+100x40
      - series: kosynka_ready{job="kosynka",instance="a"}
        values: 1+0x18 0 1 0+0x19
      - series: up{job="kosynka",instance="b"}
        values: 1+0x20 0+0x19
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 20m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="KosynkaErrors"}', value: 1}
          - {labels: '{alertname="KosynkaSlowMoves"}', value: 1}
          - {labels: '{alertname="KosynkaCopyNotReady"}', value: 2}

  - name: a new installation's first clean-up comes after 23 hours, and is its last
    interval: 30m
    input_series:
      - series: kosynka_last_cleanup_timestamp_seconds
        values: 0+0x45 82800+0x110
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 71h
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 73h
        exp_samples:
          - {labels: '{alertname="KosynkaCleanupNotRun"}', value: 1}
