if get('epoch') ~= ARGV[1] then
  return false
end
allow_when_full()
redis.call('HSET', state, 'beat', from_now(0))
return {}
