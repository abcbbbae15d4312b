local outbox, outbox_of_format_1, baseline, recent = unpack(KEYS, 2, 5)
local token, floor, progress, new_baseline, window, summary, last_stale_rank, horizon = unpack(ARGV)

if get('step') == token then
  return {} -- sent again after a lost reply
end
if get('lease') ~= token then
  return false
end

redis.call('DEL', outbox, outbox_of_format_1)
for i = 6, #KEYS do
  redis.call('DEL', KEYS[i])
end
redis.call('HDEL', state, 'outbox', 'sent', 'parts', 'lease', 'closer', 'lease_until', 'trouble', 'job', 'taken')
redis.call('HSET', state, 'step', token, 'floor', floor, 'progress', progress)
if new_baseline ~= '' then
  redis.call('SET', baseline, new_baseline)
end
redis.call('ZREMRANGEBYSCORE', recent, window, window)
if horizon ~= '0' then
  redis.call('ZREMRANGEBYSCORE', recent, horizon, '+inf')
end
if summary ~= '' then
  redis.call('ZADD', recent, window, summary)
  redis.call('ZREMRANGEBYRANK', recent, 0, last_stale_rank)
end
return {}
