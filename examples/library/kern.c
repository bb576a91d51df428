// Spares Kern through the C library, and prints the rewards.
//
//   cc kern.c -I FOLDER -L FOLDER -lrulesd -Wl,-rpath,FOLDER -o kern && ./kern
#include <stdio.h>
#include <string.h>

#include "rulesd.h"

static char state[16384] = "null"; // the fight's snapshot, which the game keeps between calls

// Sends what has happened up to the time "now", and says whether the reply has the wanted text.
static int advance(int64_t referee, const char *fields, const char *wanted) {
  char body[sizeof state + 256], *reply;
  snprintf(body, sizeof body, "{\"state\": %s, %s}", state, fields);
  int ok = rulesd_call(referee, "POST", "/v1/pacifist/advance", body, &reply) == 200 && strstr(reply, wanted);
  if (ok) { // A game would use its own JSON library here.
    const char *from = reply + strlen("{\"state\":"), *to = strstr(reply, ",\"transitions\":");
    snprintf(state, sizeof state, "%.*s", (int)(to - from), from);
  } else {
    fprintf(stderr, "%s\n", reply);
  }
  rulesd_free(reply);
  return ok;
}

int main(void) {
  char *error;
  int64_t referee = rulesd_open(NULL, 0, &error); // or the text of each of your own rule files
  if (!referee) {
    fprintf(stderr, "%s\n", error);
    rulesd_free(error);
    return 1;
  }
  int spared =
      advance(referee, "\"rules\": \"kern\", \"start\": {\"playthrough\": \"slot-1\"}", "Kern stands guard") &&
      advance(referee, "\"events\": [{\"at\": 0.5, \"type\": \"action\", \"name\": \"sheathe\"}], \"now\": 3.5", "\"marker\":true") &&
      advance(referee, "\"events\": [{\"at\": 3.6, \"type\": \"spare\"}], \"now\": 5", "\"record\":\"written\"");
  rulesd_close(referee);
  if (!spared) return 1;
  const char *rewards = strstr(state, "\"rewards\":") + strlen("\"rewards\":");
  printf("You receive: %.*s\n", (int)strcspn(rewards, "]") + 1, rewards);
}
