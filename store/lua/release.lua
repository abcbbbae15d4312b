local token, trouble = unpack(ARGV)

if get('lease') ~= token then
  return false
end
redis.call('HDEL', state, 'lease', 'closer', 'lease_until')
redis.call('HSET', state, 'trouble', trouble)
return {}
