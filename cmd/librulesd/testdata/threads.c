// Eight threads race to end the same fights, and each opens and closes referees of its own meanwhile.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "rulesd.h"

enum { threads = 8, fights = 100 };
static int64_t shared;
static atomic_int written[2], failed;

static void finish(int64_t referee, int fight) {
  char body[128], *reply;
  snprintf(body, sizeof body, "{rules: kern, start: {playthrough: p%d}, events: [{type: finish}]}", fight);
  failed += rulesd_call(referee, "POST", "/v1/pacifist/advance", body, &reply) != 200;
  written[referee == shared] += strstr(reply, "\"record\":\"written\"") != NULL;
  rulesd_free(reply);
}

static void *play(void *unused) {
  for (int fight = 0; fight < fights; fight++) {
    finish(shared, fight);
    if (fight % 20 != 0) continue;
    int64_t own = rulesd_open(NULL, 0, NULL);
    finish(own, fight);
    rulesd_close(own);
  }
  return unused;
}

int main(void) {
  shared = rulesd_open(NULL, 0, NULL);
  pthread_t running[threads];
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 128 << 10); // as a job system gives
  for (int i = 0; i < threads; i++) pthread_create(&running[i], &small_stack, play, NULL);
  for (int i = 0; i < threads; i++) pthread_join(running[i], NULL);
  printf("shared %d, own %d, failed %d\n", written[1], written[0], failed);
}
