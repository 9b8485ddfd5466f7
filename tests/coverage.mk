# How much of the code the suites run. Included by the Makefile.
COVERED := src/solver src/notation src/picture src/api
MIN_COVERAGE := 95

.PHONY: coverage

# The threaded suites are left out: they race on the counts, and atomic counts take minutes.
coverage: ## fails unless their own suites run 95% of the lines of solver, notation, picture and api
	@$(NEED) install build test coverage
	@mkdir -p $(BUILD)/coverage
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@CK_TIMEOUT_MULTIPLIER=5 $(MAKE) $(SUBMAKE) suites BUILD=$(BUILD)/coverage SUITES='solver picture api' \
		CC=gcc CFLAGS='-O1 --coverage'
	@status=0; for folder in $(COVERED); do \
		gcovr --filter $$folder/ --fail-under-line $(MIN_COVERAGE) $(BUILD)/coverage/src || \
			status=1; \
	done; exit $$status
