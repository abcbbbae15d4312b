if get('lease') ~= ARGV[1] then
  return false
end
redis.call('DEL', KEYS[2], KEYS[3])
redis.call('HDEL', state, 'outbox', 'sent', 'parts')
return {}
