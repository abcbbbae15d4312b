local epoch, partition, expected, version, next_offset, posts, document, changes = unpack(ARGV, 1, 8)
local chunks = #KEYS - 1

if get('epoch') ~= epoch then
  return false
end
local receipt = { get('floor'), get('open') }
local present = get('version:' .. partition)
if present == version then
  return receipt -- sent again after a lost reply
end
if present ~= expected then
  return false
end
if chunks == 0 then
  allow_when_full()
elseif tonumber(changes) < tonumber(get('open')) then
  return false
end

for i = 1, chunks do
  local pane, name, data = KEYS[1 + i], ARGV[7 + 2 * i], ARGV[8 + 2 * i]
  if data == '' then
    redis.call('HDEL', pane, name)
  else
    redis.call('HSET', pane, name, data)
  end
end
redis.call('HSET', state,
  'version:' .. partition, version,
  'next:' .. partition, next_offset,
  'posts:' .. partition, posts,
  'state:' .. partition, document,
  'written:' .. partition, from_now(0))
return receipt
