# promtool test rules alerts_test.yml. A check with no exp_alerts expects silence.
rule_files: [alerts.yml]

tests:
  - name: one consumer goes down, then the other
    interval: 1m
    input_series:
      - {series: 'up{job="hybridseg", instance="a"}', values: 1x4 0x20}
      - {series: 'up{job="hybridseg", instance="b"}', values: 1x14 0x10}
    alert_rule_test:
      - {alertname: HybridsegDown, eval_time: 10m}
      - alertname: HybridsegDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: critical}
            exp_annotations: {summary: "No consumer is answering."}

  - name: the targets vanish from discovery
    interval: 1m
    input_series:
      - {series: 'up{job="hybridseg", instance="a"}', values: 1x4 stale}
      - {series: 'hybridseg_ready{job="hybridseg", instance="a"}', values: 1x4 stale}
    alert_rule_test:
      - {alertname: HybridsegDown, eval_time: 4m}
      - alertname: HybridsegDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No consumer is answering."}

  - name: a short outage, then a long one
    interval: 1m
    input_series:
      - {series: 'hybridseg_ready{job="hybridseg", instance="a"}', values: 1 0 0 1x9 0x30}
      - {series: 'hybridseg_retries_total{job="hybridseg", instance="a", task="read"}', values: 0 5 10 10x9 15+5x30}
    alert_rule_test:
      - {alertname: HybridsegNotReady, eval_time: 3m}
      - {alertname: HybridsegRetrying, eval_time: 16m}
      - alertname: HybridsegNotReady
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: a, severity: warning}
            exp_annotations: {summary: "a cannot use Kafka or Redis."}
      - alertname: HybridsegRetrying
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: hybridseg, task: read, severity: warning}
            exp_annotations: {summary: "The read task keeps failing."}

  - name: a rebalance, and a partition that nobody takes
    interval: 1m
    input_series:
      - {series: 'hybridseg_partition_owned{job="hybridseg", instance="a", partition="0"}', values: 1 0 1x10}
      - {series: 'hybridseg_partition_owned{job="hybridseg", instance="a", partition="1"}', values: 1 0x11}
    alert_rule_test:
      - {alertname: HybridsegPartitionUnowned, eval_time: 2m}
      - alertname: HybridsegPartitionUnowned
        eval_time: 10m
        exp_alerts:
          - exp_labels: {job: hybridseg, partition: "1", severity: critical}
            exp_annotations: {summary: "No consumer reads partition 1, so no window can close."}

  - name: the backlog grows
    interval: 1m
    input_series:
      - {series: 'hybridseg_partition_lag_records{job="hybridseg", instance="a", partition="0"}', values: 0+6000x40}
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+6000x40}
    alert_rule_test:
      - alertname: HybridsegFallingBehind
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: warning}
            exp_annotations: {summary: "The backlog is over two minutes of reading, and is not shrinking."}

  - name: a small lag is not doubled because two consumers report it
    interval: 1m
    input_series:
      - {series: 'hybridseg_partition_lag_records{job="hybridseg", instance="a", partition="0"}', values: 9000x40}
      - {series: 'hybridseg_partition_lag_records{job="hybridseg", instance="b", partition="0"}', values: 9000x40}
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+6000x40}
    alert_rule_test:
      - {alertname: HybridsegFallingBehind, eval_time: 30m}

  - name: a replay catches up
    interval: 1m
    input_series:
      - {series: 'hybridseg_partition_lag_records{job="hybridseg", instance="a", partition="0"}', values: 900000-6000x40}
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+6000x40}
      - {series: 'hybridseg_watermark_delay_seconds{job="hybridseg", instance="a"}', values: 90000-600x40}
    alert_rule_test:
      - {alertname: HybridsegFallingBehind, eval_time: 30m}
      - {alertname: HybridsegWatermarkStuck, eval_time: 30m}

  - name: the topic is quiet
    interval: 1m
    input_series:
      - {series: 'hybridseg_partition_lag_records{job="hybridseg", instance="a", partition="0"}', values: 0x40}
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 500x40}
      - {series: 'hybridseg_watermark_delay_seconds{job="hybridseg", instance="a"}', values: 20+60x40}
      - {series: 'hybridseg_rejections_total{job="hybridseg", instance="a", reason="late"}', values: 3x40}
    alert_rule_test:
      - {alertname: HybridsegFallingBehind, eval_time: 30m}
      - {alertname: HybridsegWatermarkStuck, eval_time: 30m}
      - {alertname: HybridsegRejecting, eval_time: 30m}

  - name: posts arrive and the watermark stands still
    interval: 1m
    input_series:
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+6000x40}
      - {series: 'hybridseg_watermark_delay_seconds{job="hybridseg", instance="a"}', values: 20+60x40}
    alert_rule_test:
      - {alertname: HybridsegWatermarkStuck, eval_time: 10m}
      - alertname: HybridsegWatermarkStuck
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: warning}
            exp_annotations: {summary: "Posts are arriving, but event time is not moving."}

  - name: closes keep up, then do not
    interval: 1m
    input_series:
      - {series: 'hybridseg_windows_ready{job="hybridseg", instance="a"}', values: 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 2x20}
    alert_rule_test:
      - {alertname: HybridsegWindowsWaiting, eval_time: 19m}
      - alertname: HybridsegWindowsWaiting
        eval_time: 40m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: warning}
            exp_annotations: {summary: "Windows are complete faster than they are published."}

  - name: many posts are late and a few are from the future
    interval: 1m
    input_series:
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+1000x30}
      - {series: 'hybridseg_rejections_total{job="hybridseg", instance="a", reason="late"}', values: 0+100x30}
      - {series: 'hybridseg_rejections_total{job="hybridseg", instance="a", reason="future"}', values: 0+10x30}
    alert_rule_test:
      - alertname: HybridsegRejecting
        eval_time: 25m
        exp_alerts:
          - exp_labels: {job: hybridseg, reason: late, severity: warning}
            exp_annotations: {summary: "Over 5% of the input is rejected as late."}

  - name: a group misses 0.75% of its posts, all on one consumer, and later 1.5%
    interval: 1m
    input_series:
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+1000x60}
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="b"}', values: 0+1000x60}
      - {series: 'hybridseg_posts_missed_total{job="hybridseg", instance="a"}', values: 0+15x29 450+30x30}
      - {series: 'hybridseg_posts_missed_total{job="hybridseg", instance="b"}', values: 0x60}
    alert_rule_test:
      - {alertname: HybridsegWindowsShort, eval_time: 29m}
      - {alertname: HybridsegWindowsShort, eval_time: 40m}
      - alertname: HybridsegWindowsShort
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: warning}
            exp_annotations: {summary: "Over 1% of posts come too late for some of their windows."}

  - name: posts are missed only until the grace has grown
    interval: 1m
    input_series:
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+1000x30}
      - {series: 'hybridseg_posts_missed_total{job="hybridseg", instance="a"}', values: 0+300x3 900x26}
    alert_rule_test:
      - {alertname: HybridsegWindowsShort, eval_time: 12m}

  - name: one consumer stands by during an update, and one is forgotten
    interval: 1m
    input_series:
      - {series: 'hybridseg_standby{job="hybridseg", instance="a"}', values: 1x20 stale}
      - {series: 'hybridseg_standby{job="hybridseg", instance="b"}', values: 1x70}
      - {series: 'hybridseg_standby{job="hybridseg", instance="c"}', values: 0x70}
    alert_rule_test:
      - {alertname: HybridsegStandingBy, eval_time: 55m}
      - alertname: HybridsegStandingBy
        eval_time: 65m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: b, severity: warning}
            exp_annotations: {summary: "b does no work, because other settings have taken over its group."}

  - name: losses in a running consumer
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="hybridseg", instance="a"}', values: 0x200}
      - {series: 'hybridseg_offsets_lost_total{job="hybridseg", instance="a"}', values: 0x99 40x100}
      - {series: 'hybridseg_rebuilds_total{job="hybridseg", instance="a"}', values: 0x99 1x100}
    alert_rule_test:
      - {alertname: HybridsegOffsetsLost, eval_time: 30m}
      - {alertname: HybridsegRedisLostData, eval_time: 30m}
      - alertname: HybridsegOffsetsLost
        eval_time: 105m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: a, severity: critical}
            exp_annotations: {summary: "Kafka deleted posts before they were counted."}
      - alertname: HybridsegRedisLostData
        eval_time: 105m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: a, severity: warning}
            exp_annotations: {summary: "Redis was found empty, and its state was made again from Kafka."}
      - {alertname: HybridsegOffsetsLost, eval_time: 180m}
      - {alertname: HybridsegRedisLostData, eval_time: 180m}

  - name: losses before the first scrape
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="hybridseg", instance="a"}', values: 0x10}
      - {series: 'hybridseg_offsets_lost_total{job="hybridseg", instance="a"}', values: 40x10}
      - {series: 'hybridseg_rebuilds_total{job="hybridseg", instance="a"}', values: 1x10}
    alert_rule_test:
      - alertname: HybridsegOffsetsLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: a, severity: critical}
            exp_annotations: {summary: "Kafka deleted posts before they were counted."}
      - alertname: HybridsegRedisLostData
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: hybridseg, instance: a, severity: warning}
            exp_annotations: {summary: "Redis was found empty, and its state was made again from Kafka."}

  - name: a short pause, then a source that falls silent and leaves a gap
    interval: 1m
    input_series:
      - {series: 'hybridseg_records_read_total{job="hybridseg", instance="a"}', values: 0+60x5 300x6 360+60x10 960x40}
      - {series: 'hybridseg_source_events_total{job="source", instance="s", outcome="post"}', values: 0+60x5 300x6 360+60x10 960x40}
      - {series: 'hybridseg_source_events_total{job="source", instance="s", outcome="repeat"}', values: 0+5x60}
      - {series: 'hybridseg_source_gaps_total{job="source", instance="s"}', values: 0x49 1x10}
    alert_rule_test:
      - {alertname: HybridsegInputSilent, eval_time: 12m}
      - {alertname: HybridsegSourceSilent, eval_time: 12m}
      - alertname: HybridsegSourceSilent
        eval_time: 35m
        exp_alerts:
          - exp_labels: {job: source, instance: s, outcome: post, severity: warning}
            exp_annotations: {summary: "s has had no post from its source for 10 minutes."}
      - alertname: HybridsegInputSilent
        eval_time: 40m
        exp_alerts:
          - exp_labels: {job: hybridseg, severity: warning}
            exp_annotations: {summary: "No post has been read for 15 minutes."}
      - {alertname: HybridsegSourceGap, eval_time: 45m}
      - alertname: HybridsegSourceGap
        eval_time: 55m
        exp_alerts:
          - exp_labels: {job: source, instance: s, severity: warning}
            exp_annotations: {summary: "The source could not give the posts that were missed."}
