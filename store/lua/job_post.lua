local context = KEYS[2]
local step, job, new_context = unpack(ARGV)

if get('step') ~= step then
  return false
end
redis.call('DEL', context)
redis.call('HDEL', state, 'job', 'taken')
if job ~= '' then
  redis.call('SET', context, new_context)
  redis.call('HSET', state, 'job', job, 'taken', 0)
end
return {}
