# Every allocation of a request fails in turn, and every poll stops it. Included by the Makefile.
TORTURE_WRAPPED := malloc calloc realloc free mmap mremap munmap pool_take pool_take_zeroed

.PHONY: torture

# The flags are those of test-asan, so that the two share their objects.
torture: ## fail each allocation and stop at each poll, under AddressSanitizer
	@$(NEED) install build test
	@$(MAKE) $(SUBMAKE) $(BUILD)/asan/test-torture BUILD=$(BUILD)/asan \
		CFLAGS='$(SANITIZE) -fsanitize=address,undefined,float-cast-overflow'
	@$(BUILD)/asan/test-torture

$(BUILD)/test-torture: $(call objects,tests/unit/torture) $(TEST_SUPPORT) $(ENGINE) $(SOLVER)
	@echo "link $@"
	@$(LINK) $(TORTURE_WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(TEST_LIBS) $(LIBS) $(LDLIBS)
