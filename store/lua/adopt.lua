local seen_step, step, format, settings, progress = unpack(ARGV)

if get('step') ~= seen_step or get('outbox') ~= '' then
  return false
end
redis.call('HDEL', state, 'lease', 'closer', 'lease_until')
for _, field in ipairs(redis.call('HKEYS', state)) do
  if string.sub(field, 1, 8) == 'version:' then
    redis.call('HSET', state, field, step)
  end
end
redis.call('HSET', state, 'step', step, 'format', format, 'settings', settings, 'progress', progress)
return {}
