// Times work through the C library, as speed_timers_test.go asks. Its arguments are rule files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rulesd.h"

static char *read_file(const char *path) {
  enum { limit = 1 << 20 };
  char *text = calloc(limit + 1, 1);
  FILE *file = fopen(path, "rb");
  if (!text || !file || !fread(text, 1, limit, file)) exit(1);
  fclose(file);
  return text;
}

static long long nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static int publish(const char *document) {
  int64_t referee = rulesd_open(&document, 1, NULL);
  rulesd_close(referee);
  return referee != 0;
}

static int call(int64_t referee, const char *route, const char *body) {
  char *reply;
  int status = rulesd_call(referee, "POST", route, body, &reply);
  rulesd_free(reply);
  return status == 200;
}

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++) arguments[i] = read_file(arguments[i]);
  int64_t referee = rulesd_open((const char *const *)arguments + 1, count - 1, NULL);
  char route[100], path[1000];
  for (int times; scanf("%99s %d %999[^\n]", route, &times, path) == 3;) {
    char *body = read_file(path);
    long long began = nanoseconds();
    while (times--) {
      if (!(strcmp(route, "/v1/rules") ? call(referee, route, body) : publish(body))) exit(1);
    }
    printf("%lld\n", nanoseconds() - began);
    fflush(stdout);
    free(body);
  }
}
