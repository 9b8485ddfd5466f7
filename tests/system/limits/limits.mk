# The limits, tried on the real binary with its default settings. Included by the Makefile.
LIMITS ?= edges promises leaving offers

.PHONY: test-limits

test-limits: ## try every limit from both sides (LIMITS='edges promises leaving offers')
	@$(NEED) install build test
	@$(MAKE) $(SUBMAKE) $(BUILD)/knightd $(BUILD)/limits
	@status=0; for part in $(LIMITS); do \
		KNIGHTD=$(BUILD)/knightd CK_TIMEOUT_MULTIPLIER=5 CK_RUN_SUITE=tests/system/limits/$$part.c \
			$(BUILD)/limits || status=1; \
	done; exit $$status

$(BUILD)/limits: $(call objects,tests/system/limits tests/system/support) $(TEST_SUPPORT)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(TEST_LIBS) $(LIBS) $(LDLIBS)
