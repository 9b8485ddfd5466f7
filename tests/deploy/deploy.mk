# The tests of the image, the proxy and the packages. Included by the Makefile.
.PHONY: test-deploy

test-deploy: ## really run the image, nginx, make install and the .deb; needs root (PARTS='proxy')
	@tests/deploy/prepare.sh
	@$(MAKE) --no-print-directory deb
	@BUILD='$(BUILD)' tests/deploy/run.sh $(PARTS)
