# `make` builds, `make run` serves, `make test` tests. `make help` lists the rest.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^.define KNIGHT_VERSION "\(.*\)"/\1/p' include/knight/knight.h)
LIBRARIES := libmicrohttpd libcjson gmp libxxhash inih
JOBS := $(shell nproc 2>/dev/null || echo 2)
SUBMAKE := --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
NEED := config/packages.sh

# What the code needs whatever CFLAGS holds. Without contraction, every CPU gives the same bits.
system_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
LANGUAGE := -std=c11 -D_GNU_SOURCE -pthread -ffp-contract=off -Iinclude -Isrc \
            $(call system_flags,$(LIBRARIES))
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
LIBS := $(shell $(PKG_CONFIG) --libs $(LIBRARIES) 2>/dev/null) -lm -pthread
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

sources = $(sort $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*/*.c,$(1))))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$(1)))
SOLVER := $(BUILD)/libknight.a
API := $(call objects,src/api)
SERVER := $(call objects,src/server)

.PHONY: all run clean help FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/knightd $(SOLVER) ## build the server and the library; installs nothing

run: ## install what is missing, build, and serve (ARGS='--port 9000')
	@$(NEED) install build
	@$(MAKE) $(SUBMAKE) all
	$(BUILD)/knightd $(ARGS)

$(BUILD)/knightd: $(BUILD)/src/main.o $(SERVER) $(API) $(SOLVER)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

$(SOLVER): $(call objects,src/solver)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/src/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(COMPILE) $(WARNINGS) $(WERROR) -c -o $@ $<

$(BUILD)/src/server/assets.o: openapi.yaml $(wildcard src/web/*)

# Changes only when the compiler or a flag does, which rebuilds everything.
$(BUILD)/flags: export CURRENT = $(COMPILE) $(WERROR) $(LINK) $(LDLIBS)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo "$$CURRENT" | cmp -s - $@ || { CC='$(CC)' $(NEED) check build && echo "$$CURRENT" >$@; }

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

include config/install.mk
-include tests/tests.mk
-include tests/deploy/deploy.mk
-include tests/web/web.mk
-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
