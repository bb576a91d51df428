-- Spares Kern through the C library, from LuaJIT as in LÖVE, and prints the rewards.
--
--   luajit kern.lua FOLDER/librulesd.so
local ffi = require("ffi")
ffi.cdef([[
  int64_t rulesd_open(const char *const *documents, int count, char **error);
  int rulesd_call(int64_t referee, const char *method, const char *path, const char *body, char **reply);
  void rulesd_free(char *text);
  void rulesd_close(int64_t referee);
]])
local rulesd = ffi.load(assert(arg[1], "give the library's path"))
local out = ffi.new("char *[1]")

local function take_text()
  local text = ffi.string(out[0])
  rulesd.rulesd_free(out[0])
  return text
end

-- For your own rules, give ffi.new("const char *[?]", #texts, texts) and #texts.
local referee = rulesd.rulesd_open(nil, 0, out)
if referee == 0 then error(take_text()) end

local state = "null" -- the fight's snapshot, which the game keeps between calls

-- Sends what has happened up to the time "now". A game would use its own JSON library here.
local function advance(fields)
  local body = ('{"state": %s, %s}'):format(state, fields)
  local status = rulesd.rulesd_call(referee, "POST", "/v1/pacifist/advance", body, out)
  local reply = take_text()
  assert(status == 200, reply)
  state = reply:match('^{"state":(.-),"transitions":')
  return reply
end

advance('"rules": "kern", "start": {"playthrough": "slot-1"}')
local offer = advance('"events": [{"at": 0.5, "type": "action", "name": "sheathe"}], "now": 3.5')
assert(offer:find('"marker":true'), "Kern has made no offer")
local ending = advance('"events": [{"at": 3.6, "type": "spare"}], "now": 5')
assert(ending:find('"record":"written"'), "the fight has not ended")
print("You receive: " .. state:match('"rewards":(%b[])'))
rulesd.rulesd_close(referee)
