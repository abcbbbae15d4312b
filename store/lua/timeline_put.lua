local timeline, recent_of_format_1 = KEYS[2], KEYS[3]
local step = ARGV[1]

if get('step') ~= step then
  return false
end
redis.call('DEL', recent_of_format_1)
if step == '' then
  redis.call('DEL', timeline)
end
for i = 2, #ARGV, 2 do
  redis.call('HSET', timeline, ARGV[i], ARGV[i + 1])
end
return {}
