/* uthash, set up so that a failed allocation is reported (hh.tbl stays null) and not fatal. */
#ifndef SERVER_TABLE_H
#define SERVER_TABLE_H

#define HASH_NONFATAL_OOM 1

#include <uthash.h>
#include <utlist.h>

#endif
