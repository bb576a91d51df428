-- For wrk. The arguments are the body and, to give each request its own playthrough, a seed.

-- luacheck: globals wrk init request done
function init(args)
  wrk.method, wrk.body = "POST", args[1]
  wrk.headers["Content-Type"] = "application/json"
  if not args[2] then
    return
  end

  -- The first 24 characters of the UUID are random, so keys land all over the index, as real ones do.
  math.randomseed(tonumber(args[2]))
  local whole = wrk.format()
  local _, opening = whole:find('"playthrough":"', 1, true)
  local before, after = whole:sub(1, opening), whole:sub(opening + 25)
  local function digits() return math.random(0, 0x7fffffff) end
  request = function()
    return before .. string.format("%08x%08x%08x", digits(), digits(), digits()) .. after
  end
end

function done(summary, latency)
  local e = summary.errors
  print(string.format('{"requests": %d, "micros": %d, "p99_micros": %d, "failures": %d}',
    summary.requests, summary.duration, latency:percentile(99), e.connect + e.read + e.write + e.status + e.timeout))
end
