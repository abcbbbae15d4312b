if get('job') ~= ARGV[1] then
  return false
end
allow_when_full()
return { tostring(redis.call('HINCRBY', state, 'taken', 1) - 1) }
