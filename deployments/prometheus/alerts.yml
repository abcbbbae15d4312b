# A job is taken to be one consumer group. docs/operations.md says what to do for each alert.
groups:
  - name: hybridseg
    rules:
      - alert: HybridsegDown
        expr: max by (job) (up{job=~".*hybridseg.*"}) == 0 or absent(hybridseg_ready) unless on () up{job=~".*hybridseg.*"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No consumer is answering.

      - alert: HybridsegNotReady
        expr: hybridseg_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot use Kafka or Redis."

      - alert: HybridsegRetrying
        expr: sum by (job, task) (rate(hybridseg_retries_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.task }} task keeps failing."

      - alert: HybridsegPartitionUnowned
        expr: max by (job, partition) (hybridseg_partition_owned) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No consumer reads partition {{ $labels.partition }}, so no window can close."

      # Lag is measured in minutes of reading, so that one rule suits every size of stream.
      - alert: HybridsegFallingBehind
        expr: |
          sum by (job) (max by (job, partition) (hybridseg_partition_lag_records))
            > 120 * sum by (job) (rate(hybridseg_records_read_total[5m]))
          and deriv(sum by (job) (max by (job, partition) (hybridseg_partition_lag_records))[10m:1m]) >= 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The backlog is over two minutes of reading, and is not shrinking.

      # A quiet topic and a replay that is catching up also have a late watermark, and are in order.
      - alert: HybridsegWatermarkStuck
        expr: |
          max by (job) (hybridseg_watermark_delay_seconds) > 600
          and deriv(max by (job) (hybridseg_watermark_delay_seconds)[10m:1m]) > 0.9
          and sum by (job) (rate(hybridseg_records_read_total[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Posts are arriving, but event time is not moving.

      # Reading pauses when closes fall behind, so the queue stays short: what counts is that it never empties.
      - alert: HybridsegWindowsWaiting
        expr: min_over_time(max by (job) (hybridseg_windows_ready)[5m:15s]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Windows are complete faster than they are published.

      - alert: HybridsegRejecting
        expr: |
          sum by (job, reason) (rate(hybridseg_rejections_total[10m]))
            / on (job) group_left sum by (job) (rate(hybridseg_records_read_total[10m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the input is rejected as {{ $labels.reason }}."

      - alert: HybridsegWindowsShort
        expr: |
          sum by (job) (rate(hybridseg_posts_missed_total[5m]))
            / sum by (job) (rate(hybridseg_records_read_total[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of posts come too late for some of their windows.

      # For the length of a rolling update, standing by is in order.
      - alert: HybridsegStandingBy
        expr: hybridseg_standby == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does no work, because other settings have taken over its group."

      # These two happen as a consumer starts, often before its first scrape, where increase() sees no rise.
      - alert: HybridsegOffsetsLost
        expr: |
          increase(hybridseg_offsets_lost_total[1h]) > 0
          or hybridseg_offsets_lost_total > 0 and time() - process_start_time_seconds < 3600
        labels: {severity: critical}
        annotations:
          summary: Kafka deleted posts before they were counted.

      - alert: HybridsegRedisLostData
        expr: |
          increase(hybridseg_rebuilds_total[1h]) > 0
          or hybridseg_rebuilds_total > 0 and time() - process_start_time_seconds < 3600
        labels: {severity: warning}
        annotations:
          summary: Redis was found empty, and its state was made again from Kafka.

      # Whatever feeds the topic, nothing else notices that it has stopped.
      - alert: HybridsegInputSilent
        expr: sum by (job) (rate(hybridseg_records_read_total[5m])) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: No post has been read for 15 minutes.

      - alert: HybridsegSourceSilent
        expr: rate(hybridseg_source_events_total{outcome="post"}[5m]) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has had no post from its source for 10 minutes."

      - alert: HybridsegSourceGap
        expr: |
          increase(hybridseg_source_gaps_total[1h]) > 0
          or hybridseg_source_gaps_total > 0 and time() - process_start_time_seconds < 3600
        labels: {severity: warning}
        annotations:
          summary: The source could not give the posts that were missed.
