local step, seen_open, closer, token, term, open = unpack(ARGV, 1, 6)

if get('step') ~= step or tonumber(get('open')) < tonumber(seen_open) then
  return false
end
if get('lease') ~= '' and get('closer') ~= closer and tonumber(get('lease_until')) > tonumber(from_now(0)) then
  return false
end
for i = 7, #ARGV, 3 do
  local present, seen, still = tonumber(get('posts:' .. ARGV[i])), tonumber(ARGV[i + 1]), ARGV[i + 2] == '1'
  if not present or present < seen or (still and present ~= seen) then
    return false
  end
end

allow_when_full()
redis.call('HSET', state, 'lease', token, 'closer', closer, 'lease_until', from_now(term))
if tonumber(open) > tonumber(get('open')) then
  redis.call('HSET', state, 'open', open)
end
return {}
