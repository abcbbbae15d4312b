local outbox = KEYS[2]
local token, field, data, parts = unpack(ARGV)

if get('lease') ~= token or get('outbox') ~= '' then
  return false
end
allow_when_full()
redis.call('HSET', outbox, field, data)
if field == 'head' then
  redis.call('HSET', state, 'outbox', token, 'sent', 0, 'parts', parts)
end
return {}
