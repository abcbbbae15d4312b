local fields = redis.call('HGETALL', state)
table.insert(fields, 'now')
table.insert(fields, from_now(0))
return fields
