# Prometheus rules, for services scraped under the job "keytruss". docs/operations.md says what to do about each.
groups:
  - name: keytruss
    rules:
      - alert: KeytrussServiceDown
        expr: up{job="keytruss"} == 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} does not answer" }
      - alert: KeytrussBlind
        expr: absent(keytruss_ingest_lag) or absent(keytruss_backlog_documents) or absent(keytruss_queue_depth) or absent(keytruss_watcher_lag)
        for: 5m
        labels: { severity: page }
        annotations: { summary: "A service is not running, or cannot reach Kafka, Postgres or Redis" }
      - alert: KeytrussBacklogStuck
        expr: max(keytruss_backlog_age_seconds) > 600
        for: 5m
        labels: { severity: page }
        annotations: { summary: "Stored documents have waited over ten minutes to be published" }
      - alert: KeytrussIngestStalled
        expr: max(keytruss_ingest_lag) > 100 unless sum(rate(keytruss_records_total{stage="ingest",outcome="read"}[10m])) > 0
        for: 10m
        labels: { severity: page }
        annotations: { summary: "Documents wait in Kafka, and none is being read" }
      - alert: KeytrussIngestFallingBehind
        expr: max(keytruss_ingest_lag) > 100000 and max(deriv(keytruss_ingest_lag[30m])) > 0
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: "Documents arrive faster than they are processed" }
      - alert: KeytrussWatcherBehind
        expr: max(keytruss_watcher_lag) > 100000
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: "Results are not being read back, so a stale one would go unmended" }
      - alert: KeytrussDeadLetters
        expr: max(keytruss_dead_letters) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "{{ $value }} dead letters await a replay or a drop" }
      - alert: KeytrussModelOld
        expr: max(keytruss_model_age_seconds) > 30 * 86400
        labels: { severity: ticket }
        annotations: { summary: "No model has been promoted for thirty days" }
      - alert: KeytrussRetrainingFailed
        expr: max(keytruss_retraining_failed) > 0 or max(keytruss_retraining_age_seconds) > 3 * 86400
        labels: { severity: ticket }
        annotations: { summary: "The last retraining failed, or none has run for three days" }
