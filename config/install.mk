# Installing and packaging. Included by the Makefile.
# The pkg-config file needs a whole path, and not every shell expands the ~ in PREFIX=~/.local.
ROOT := $(if $(filter-out /%,$(firstword $(PREFIX))),$(abspath $(PREFIX:~/%=$(HOME)/%)),$(PREFIX))
BINDIR ?= $(ROOT)/bin
LIBDIR ?= $(ROOT)/lib
INCLUDEDIR ?= $(ROOT)/include
HEADERS := $(wildcard include/knight/*.h)

.PHONY: install uninstall deb

install: all ## install knightd, the library and its headers (PREFIX=/usr/local, DESTDIR=)
	install -D -m 755 -t '$(DESTDIR)$(BINDIR)' $(BUILD)/knightd
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(SOLVER)
	install -D -m 644 -t '$(DESTDIR)$(INCLUDEDIR)/knight' $(HEADERS)
	install -D -m 644 config/knight.pc.in '$(DESTDIR)$(LIBDIR)/pkgconfig/knight.pc'
	sed -i -e 's|@PREFIX@|$(ROOT)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|' '$(DESTDIR)$(LIBDIR)/pkgconfig/knight.pc'

uninstall: ## remove what make install put there
	rm -f '$(DESTDIR)$(BINDIR)/knightd' '$(DESTDIR)$(LIBDIR)/libknight.a' \
		'$(DESTDIR)$(LIBDIR)/pkgconfig/knight.pc' $(HEADERS:include/%='$(DESTDIR)$(INCLUDEDIR)/%')
	[ ! -d '$(DESTDIR)$(INCLUDEDIR)/knight' ] || \
		rmdir --ignore-fail-on-non-empty '$(DESTDIR)$(INCLUDEDIR)/knight'

deb: ## install what is missing, and write build/knightd_*.deb
	@$(NEED) install build deb
	@$(MAKE) $(SUBMAKE) all
	@config/debian/build.sh $(BUILD) $(VERSION)
