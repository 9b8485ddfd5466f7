/* libmicrohttpd with a fixed reply: `bare-server THREADS PORT`. Poll mode is its fastest that does
 * not stall on bursts. */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <unistd.h>

static enum MHD_Result reply(void *response, struct MHD_Connection *connection, const char *path,
                             const char *method, const char *version, const char *upload,
                             size_t *upload_size, // NOLINT(readability-non-const-parameter)
                             void **state)
{
    (void)path, (void)method, (void)version, (void)upload, (void)upload_size;
    if (*state)
        return MHD_queue_response(connection, MHD_HTTP_OK, response);
    *state = response; /* replying on the first call would close the connection */
    return MHD_YES;
}

int main(int argc, char **argv)
{
    static char body[] = "{\"probability\":0.0625,\"log10\":-1.2041199826559248}";
    if (argc != 3)
        return EXIT_FAILURE;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof body - 1, body, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "application/json");
    struct sockaddr_in address = {
        AF_INET, htons(strtol(argv[2], NULL, 10)), {htonl(INADDR_LOOPBACK)}};
    if (!MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD, 0, NULL, NULL, reply, response,
                          MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_THREAD_POOL_SIZE,
                          (unsigned)strtol(argv[1], NULL, 10), MHD_OPTION_END))
        return EXIT_FAILURE;
    return pause();
}
