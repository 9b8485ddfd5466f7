/* Tours as people print them. An input is the bare body of a request to /tour/validate. */
#include "fuzz/support/claims.h"
#include "fuzz/support/encoding.h"
#include "fuzz/support/reply.h"

static struct reply validate(const char *query, const void *body, size_t length)
{
    return reply_to(api_find_route("/tour/validate"), query, body, length);
}

/* The tour that was read, sent again as JSON, gets the same verdict. */
static void ask_as_json(const struct reply *pasted)
{
    static const char *const verdict[] = {"valid", "closed", "magic", "rows", "columns", "holes"};
    const char *tour = strstr(pasted->text, "\"tour\":{") + strlen("\"tour\":");
    char query[80];
    snprintf(query, sizeof query, "classic=false&rows=%d&columns=%d",
             member(pasted->json, "rows")->valueint, member(pasted->json, "columns")->valueint);
    struct reply reply = validate(query, tour, strlen(tour) - strlen("}"));
    for (size_t i = 0; i < sizeof verdict / sizeof *verdict && !reply.cut_short; i++)
        REQUIRE(
            cJSON_Compare(member(pasted->json, verdict[i]), member(reply.json, verdict[i]), true),
            "JSON changed the verdict from\n%s\nto\n%s", pasted->text, reply.text);
    reply_clear(&reply);
}

/* CRLF and UTF-16 change nothing. */
static void ask_as_windows_saves_it(const char *text, const struct reply *plain)
{
    struct buffer lines = {0}, wide = {0};
    for (const char *c = text; *c; c++) {
        if (*c == '\n' && (c == text || c[-1] != '\r'))
            buffer_add_text(&lines, "\r");
        buffer_add(&lines, c, 1);
    }
    if (add_as_utf16(&wide, buffer_text(&lines))) {
        struct reply reply = validate("include=tour", wide.bytes, wide.length);
        reply_require_same(plain, &reply, "Saving it on Windows");
        reply_clear(&reply);
    }
    buffer_clear(&wide);
    buffer_clear(&lines);
}

/* The reader pauses every 16 KiB to ask whether to stop. A long blank line puts the first pause
 * in the middle of the tour, which is read as before. */
static void ask_with_a_pause(const char *text, const struct reply *plain)
{
    struct buffer padded = {0};
    buffer_printf(&padded, "%*s\n%s", 16384 - (int)(strlen(text) / 2 % 4096), "", text);
    struct reply reply = validate("include=tour", padded.bytes, padded.length);
    REQUIRE(reply.cut_short ||
                cJSON_Compare(member(plain->json, "tour"), member(reply.json, "tour"), true),
            "a pause changed the tour from\n%s\nto\n%s", plain->text, reply.text);
    reply_clear(&reply);
    buffer_clear(&padded);
}

/* As opposed to a form or JSON, whose other fields would change the question. */
static bool is_bare_text(const char *text, size_t size)
{
    return strlen(text) == size && !strstr(text, "text") && !strpbrk(text, "%\\") &&
           strncmp(text, "\xEF\xBB\xBF", 3) != 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    struct reply reply = validate("include=tour", data, size);
    if (member(reply.json, "read_as") && is_bare_text(text, size)) {
        ask_as_json(&reply);
        ask_as_windows_saves_it(text, &reply);
        ask_with_a_pause(text, &reply);
    }
    reply_clear(&reply);
    free(text);
    return 0;
}
