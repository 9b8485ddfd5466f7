# What web frontends rely on: the specification, the documented commands and the explorer page.
WEB_MODULES := tests/system/web/node_modules
WEB_TOOLS := REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(WEB_MODULES)/.bin
WEB_TESTS ?= $(patsubst tests/system/web/%.test.mjs,%,$(wildcard tests/system/web/*.test.mjs tests/system/web/page/*.test.mjs))
RUN_WEB_TESTS := KNIGHTD=$(BUILD)/knightd node --test --test-concurrency=$(JOBS) --test-reporter=spec

# A few tests in this file visit every view, and layout is where browsers differ most.
QUICK_FIREFOX_PASS := $(filter page/layout,$(WEB_TESTS))

.PHONY: test-web test-firefox web-checks web-lint-specification web-lint-scripts web-types-page web-types-client

test-web: ## test the specification, the docs' commands and the page (WEB_TESTS='docs page/layout')
	@$(NEED) install build web $(if $(QUICK_FIREFOX_PASS),firefox)
	@$(MAKE) $(SUBMAKE) $(BUILD)/knightd web-checks
	$(RUN_WEB_TESTS) $(WEB_TESTS:%=tests/system/web/%.test.mjs)
	$(if $(QUICK_FIREFOX_PASS),TEST_BROWSER=firefox $(RUN_WEB_TESTS) --test-name-pattern='every (view|board)' tests/system/web/$(QUICK_FIREFOX_PASS).test.mjs)

test-firefox: ## run all the page's tests in Firefox
	@$(NEED) install build web firefox
	@$(MAKE) $(SUBMAKE) $(BUILD)/knightd $(WEB_MODULES)/.installed
	TEST_BROWSER=firefox $(RUN_WEB_TESTS) $(patsubst %,tests/system/web/%.test.mjs,$(filter page/%,$(WEB_TESTS)))

web-checks: web-lint-specification web-lint-scripts web-types-page web-types-client

# A copy of the lock file that was installed. A checkout that only touches it installs nothing.
$(WEB_MODULES)/.installed: tests/system/web/package-lock.json
	@cmp -s $< $@ || (cd tests/system/web && npm ci --include=dev)
	@cp $< $@

web-lint-specification: $(WEB_MODULES)/.installed
	@$(WEB_TOOLS)/redocly lint --config tests/system/web/redocly.yaml --format stylish openapi.yaml

web-lint-scripts: $(WEB_MODULES)/.installed
	@echo eslint
	@$(WEB_TOOLS)/eslint --config tests/system/web/eslint.config.mjs --max-warnings 0 .

web-types-page: $(WEB_MODULES)/.installed
	@echo "tsc src/web"
	@$(WEB_TOOLS)/tsc --project tests/system/web/tsconfig.page.json

web-types-client: $(BUILD)/web/knightd-api.d.ts
	@echo "tsc tests/system/web/client.test.mjs"
	@$(WEB_TOOLS)/tsc --project tests/system/web/tsconfig.client.json --baseUrl $(<D)

$(BUILD)/web/knightd-api.d.ts: openapi.yaml $(WEB_MODULES)/.installed
	@$(WEB_TOOLS)/openapi-typescript $< --output $@
