local outbox = KEYS[2]
local token, publication = unpack(ARGV)

if get('lease') ~= token or get('outbox') ~= '' then
  return false
end
allow_when_full()
redis.call('SET', outbox, publication)
redis.call('HSET', state, 'outbox', token)
return {}
