/* cJSON's allocation hooks are global, so they must not get in the way of its other users. */
#include "unit/api/ask.h"

TEST(outside_a_parse_cjson_allocates_and_frees_as_usual)
{
    cJSON *before = cJSON_Parse("{\"kept\":[1,2,3]}");
    char text[] = "{\"k\":1}";
    struct pool pool = {0};
    struct problem problem;
    ck_assert_ptr_nonnull(json_read(text, strlen(text), &pool, &problem));
    size_t bytes_left = pool.bytes_left;

    cJSON *after = cJSON_Duplicate(before, true);
    ck_assert_uint_eq(pool.bytes_left, bytes_left);
    pool_clear(&pool);
    ck_assert(cJSON_Compare(before, after, true));
    cJSON_Delete(before); /* the leak checker sees it if these do nothing */
    cJSON_Delete(after);
}
