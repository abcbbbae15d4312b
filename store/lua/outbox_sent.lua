local outbox = KEYS[2]
local token, part = unpack(ARGV)

if get('lease') ~= token then
  return false
end
if get('sent') == part then
  allow_when_full()
  redis.call('HDEL', outbox, part)
  redis.call('HINCRBY', state, 'sent', 1)
end
return {}
