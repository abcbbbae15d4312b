local pane = KEYS[2]
local epoch, name, data = unpack(ARGV)

-- A pane that has been deleted must not come back.
if get('epoch') ~= epoch or redis.call('EXISTS', pane) == 0 then
  return false
end
allow_when_full()
redis.call('HSET', pane, name, data)
return {}
