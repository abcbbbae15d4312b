local outbox, baseline, recent = unpack(KEYS, 2, 4)
local token, floor, progress, new_baseline, window, summary, last_stale_rank = unpack(ARGV)

if get('step') == token then
  return {} -- sent again after a lost reply
end
if get('lease') ~= token then
  return false
end

allow_when_full()
redis.call('DEL', outbox)
for i = 5, #KEYS do
  redis.call('DEL', KEYS[i])
end
redis.call('HDEL', state, 'outbox', 'lease', 'closer', 'lease_until')
redis.call('HSET', state, 'step', token, 'floor', floor, 'progress', progress)
if new_baseline ~= '' then
  redis.call('SET', baseline, new_baseline)
end
redis.call('ZREMRANGEBYSCORE', recent, window, window)
if summary ~= '' then
  redis.call('ZADD', recent, window, summary)
  redis.call('ZREMRANGEBYRANK', recent, 0, last_stale_rank)
end
return {}
