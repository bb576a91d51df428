// Times the same strikes through the library and over one loopback connection, by turns.
// Its arguments are the server's port, the number of strikes, and a body. It prints the nanoseconds that each way took.
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "rulesd.h"

static int64_t referee;
static int server;
static const char *body;
static char request[1 << 16], response[1 << 16];

static int through_library(void) {
  char *reply;
  int status = rulesd_call(referee, "POST", "/v1/mercy/strike", body, &reply);
  rulesd_free(reply);
  return status;
}

// The least that any client could do: one write, and reads up to the line break that ends the JSON.
static int over_loopback(void) {
  if (write(server, request, strlen(request)) < 0) return 0;
  for (ssize_t have = 0, got; (got = read(server, response + have, sizeof response - have)) > 0;) {
    have += got;
    if (memcmp(response + have - 2, "}\n", 2) == 0) return atoi(response + strlen("HTTP/1.1 "));
  }
  return 0;
}

static long long timed(int (*strike)(void), int count) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  while (count--) {
    if (strike() != 200) exit(1);
  }
  clock_gettime(CLOCK_MONOTONIC, &end);
  return (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec;
}

int main(int count, char **arguments) {
  if (count != 4) return 2;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(arguments[1])), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  server = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(server, (struct sockaddr *)&address, sizeof address) != 0) return 1;
  referee = rulesd_open(NULL, 0, NULL);
  body = arguments[3];
  snprintf(request, sizeof request, "POST /v1/mercy/strike HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %zu\r\n\r\n%s", strlen(body), body);

  timed(through_library, 100); // The first calls compile the rules.
  timed(over_loopback, 100);
  long long library = 0, loopback = 0;
  for (int left = atoi(arguments[2]); left > 0; left -= 500) {
    library += timed(through_library, left < 500 ? left : 500);
    loopback += timed(over_loopback, left < 500 ? left : 500);
  }
  printf("%lld %lld\n", library, loopback);
}
