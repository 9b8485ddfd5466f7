#include "http/request.h"

#include "base/clock.h"

/* Long enough for a UUID or a tracing header, and short enough to echo and to log. */
enum { MAX_ID_LENGTH = 128 };

void request_init(struct request *request, struct service *service, struct MHD_Connection *http,
                  const char *target)
{
    *request = (struct request){.service = service, .http = http, .began = clock_now()};
    buffer_add_text(&request->target, target);
    buffer_text(&request->target);
}

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->http, MHD_HEADER_KIND, name);
}

static bool is_id_character(char c)
{
    return text_is_letter(c) || text_is_digit(c) || (c != '\0' && strchr("-_.:/+=@", c));
}

static bool is_usable_id(const char *id)
{
    size_t length = 0;
    while (is_id_character(id[length]))
        length++;
    return length > 0 && length <= MAX_ID_LENGTH && id[length] == '\0';
}

static void choose_id(struct request *request)
{
    const char *sent = request_header(request, "X-Request-Id");
    if (sent && is_usable_id(sent)) {
        request->sent_id = sent;
        return;
    }
    struct service *service = request->service;
    text_write_hex(request->made_id, service->id_prefix);
    text_write_hex(request->made_id + TEXT_HEX_DIGITS, atomic_fetch_add(&service->next_id, 1));
}

const char *request_id(const struct request *request)
{
    return request->sent_id ? request->sent_id : request->made_id;
}

static enum method method_named(const char *name)
{
    if (strcmp(name, "GET") == 0 || strcmp(name, "HEAD") == 0)
        return METHOD_GET;
    if (strcmp(name, "POST") == 0)
        return METHOD_POST;
    return strcmp(name, "OPTIONS") == 0 ? METHOD_OPTIONS : METHOD_OTHER;
}

void request_read_head(struct request *request, const char *path, const char *method,
                       const char *version)
{
    request->endpoint = endpoints_find(&request->service->endpoints, path);
    request->path = path;
    request->method_name = method;
    request->method = method_named(method);
    request->is_http_1_1 = strcmp(version, MHD_HTTP_VERSION_1_1) == 0;
    choose_id(request);
}
