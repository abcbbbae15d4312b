if get('lease') ~= ARGV[1] then
  return false
end
if get('outbox') == '' then
  return {}
end
return { get('sent'), get('parts') }
