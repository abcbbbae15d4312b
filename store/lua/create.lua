if redis.call('EXISTS', state) == 1 then
  return false
end
for i = 2, #KEYS do
  redis.call('DEL', KEYS[i])
end
for i = 1, #ARGV, 2 do
  redis.call('HSET', state, ARGV[i], ARGV[i + 1])
end
return {}
