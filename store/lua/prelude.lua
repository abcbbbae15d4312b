local state = KEYS[1]

local function get(field)
  return redis.call('HGET', state, field) or ''
end

-- Microseconds, as text: Lua's own conversion keeps only 14 digits.
local function from_now(microseconds)
  local time = redis.call('TIME')
  return string.format('%.0f', time[1] * 1000000 + time[2] + microseconds)
end

-- A full Redis refuses a script's first write only if that write could take memory.
local function allow_when_full()
  redis.call('HDEL', state, '')
end

