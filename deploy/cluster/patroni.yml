# Patroni starts PostgreSQL, copies the primary to the standbys, and promotes one when it must.
scope: kosynka
name: "@THIS@"

etcd3:
  hosts: ["@THIS@:2379", "@SECOND@:2379", "@THIRD@:2379"]

restapi:
  listen: "@THIS@:8008"
  connect_address: "@THIS@:8008"
  authentication: {username: patroni, password: "@ADMIN_PASSWORD@"}

# Read only when the cluster is created. Change `dcs` later with `patronictl edit-config`.
bootstrap:
  dcs:
    ttl: 20 # seconds without a sign of the primary before a standby takes over; the minimum
    loop_wait: 2
    retry_timeout: 8
    # A commit waits for a standby, and only that standby may be promoted. With no standby,
    # writes stop. So no move that was answered can be lost.
    synchronous_mode: true
    synchronous_mode_strict: true
    failsafe_mode: true # the primary carries on without etcd while it can reach both standbys
    postgresql:
      use_pg_rewind: true
      parameters:
        max_connections: 200
        max_slot_wal_keep_size: 8GB # a machine that stays down must not fill the primary's disk
        wal_sender_timeout: 8s # how long commits wait for a silent standby before using the other
  initdb: [data-checksums, {encoding: UTF8}, {locale: C.UTF-8}]
  post_bootstrap: psql --set ON_ERROR_STOP=1 --file /etc/patroni/kosynka.sql --dbname

postgresql:
  listen: "@THIS@:5432"
  connect_address: "@THIS@:5432"
  bin_dir: "@POSTGRESQL_BIN@"
  data_dir: /var/lib/postgresql/kosynka
  pgpass: /var/lib/postgresql/kosynka.pgpass
  basebackup: {checkpoint: fast} # or a new standby waits for minutes before it starts to copy
  parameters: {unix_socket_directories: ""}
  pg_hba:
    - host all all all scram-sha-256
    - host replication replicator all scram-sha-256
  authentication:
    superuser: {username: postgres, password: "@ADMIN_PASSWORD@"}
    replication: {username: replicator, password: "@ADMIN_PASSWORD@"}
