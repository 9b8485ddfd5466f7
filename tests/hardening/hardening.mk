# The test of the hardened build. Included by the Makefile.
.PHONY: test-hardening

test-hardening: ## check for PIE, full RELRO, the stack protector and _FORTIFY_SOURCE
	@$(NEED) install build hardening
	@$(MAKE) $(SUBMAKE) all
	@tests/hardening/check.sh $(BUILD)/knightd
	@$(CC) -shared -o $(BUILD)/whole-library.so -Wl,-z,text,--whole-archive $(SOLVER) \
		-Wl,--no-whole-archive
	@echo "$(SOLVER) links into a shared object"
