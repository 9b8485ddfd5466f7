/* uthash, set up so that a failed allocation is reported (hh.tbl stays null) and not fatal. */
#ifndef BASE_HASH_TABLE_H
#define BASE_HASH_TABLE_H

#define HASH_NONFATAL_OOM 1

#include <uthash.h>
#include <utlist.h>

#endif
