local token, term = unpack(ARGV)

if get('lease') ~= token then
  return false
end
allow_when_full()
redis.call('HSET', state, 'lease_until', from_now(term))
return {}
