local outbox, outbox_of_format_1, baseline, timeline = unpack(KEYS, 2, 5)
local token, floor, progress, new_baseline, name, window = unpack(ARGV, 1, 6)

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
for i = 7, #ARGV do
  redis.call('HDEL', timeline, ARGV[i])
end
if name ~= '' then
  redis.call('HSET', timeline, name, window)
end
return {}
