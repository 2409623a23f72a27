/* Asks what a mob of goblins should do about a wounded fighter. */

#include <stdio.h>
#include <string.h>

#include "beleaguer.h"

static int is_error(const char *answer) { return strncmp(answer, "{\"error\":", 9) == 0; }

int main(void) {
    const char *requests[] = {
        "{\"do\": \"load\", \"scenario\": \"goblin-mob\"}",
        "{\"do\": \"set\", \"now\": {\"round\": 2, \"unit\": {\"fighter\": {\"hp\": 5}}}}",
        "{\"do\": \"orders\", \"side\": \"goblins\", \"ms\": 50, \"skill\": 0.9}",
    };
    Beleaguer *engine = beleaguer_new();
    const char *answer = "";
    for (int at = 0; at < 3 && !is_error(answer); at++) {
        answer = beleaguer_ask(engine, requests[at]);
    }
    int has_failed = is_error(answer);
    puts(answer);

    /* Bad input gets an answer too. */
    has_failed |= !is_error(beleaguer_ask(engine, "{\"do\": \"orders\", \"side\": \"elves\"}"));
    has_failed |= !is_error(beleaguer_ask(engine, NULL));
    beleaguer_free(engine);
    return has_failed;
}
