local outbox, outbox_of_format_1, baseline = unpack(KEYS, 2, 4)
local replaced_step, first_baseline = unpack(ARGV, 1, 2)

if get('step') ~= replaced_step or get('outbox') ~= '' then
  return false
end
redis.call('DEL', state, outbox, outbox_of_format_1, baseline)
for i = 5, #KEYS do
  redis.call('DEL', KEYS[i])
end
if first_baseline ~= '' then
  redis.call('SET', baseline, first_baseline)
end
for i = 3, #ARGV, 2 do
  redis.call('HSET', state, ARGV[i], ARGV[i + 1])
end
return {}
