.PHONY: image test-image

BOARD ?= pc
# KEY.key signs updates. Keep it: kiosks take updates from no other.
KEY ?= $(or $(XDG_CONFIG_HOME),$(HOME)/.config)/vitrine/update
IMAGE := $(BUILD)/image/vitrine-$(BOARD)
PIECES := $(BUILD)/image/$(BOARD)
IMAGE_VERSION := $(VERSION)+$(shell date -u +%Y%m%d.%H%M%S)-$(BOARD)
IMAGE_TESTS := $(sort $(wildcard tests/image/test_$(BOARD)*.py))
BOARD_ARCH = $(shell . image/boards/$(BOARD) && echo $$arch)

image: ## a card's image and a signed update, in build/image; BOARD=pi4 or pc
	@test -f image/boards/$(BOARD) || { echo "BOARD is one of:" $$(ls image/boards) >&2; exit 2; }
	@scripts/install-packages roots image
	@$(MAKE) $(IMAGE).img.xz $(IMAGE).raucb $(IMAGE).rpi-imager-manifest

$(KEY).pem:
	umask 077 && mkdir -p $(@D) && openssl req -x509 -newkey rsa:3072 -nodes -days 36500 \
		-subj '/CN=vitrine updates' -keyout $(KEY).key -out $@ 2>/dev/null

$(PIECES)/root.tar: image/make-root image/root-hook image/boards/$(BOARD) Makefile \
		$(shell find $(FOLDERS) debian demo shaders systemd -type f)
	@mkdir -p $(@D)
	RELEASE=13 scripts/build-deb $(@D)/deb $(BOARD_ARCH)
	image/make-root $(BOARD) $$(find $(@D)/deb -name 'vitrine_*_$(BOARD_ARCH).deb') $@

$(PIECES)/root.squashfs: $(PIECES)/root.tar $(KEY).pem image/pack-root $(shell find image/overlay -type f)
	echo $(IMAGE_VERSION) >$(@D)/version
	image/pack-root $(BOARD) $< $(KEY).pem $(IMAGE_VERSION) $@

$(PIECES)/disk.img: $(PIECES)/root.squashfs $(addprefix image/,make-disk genimage.cfg grub.cfg vitrine.txt)
	image/make-disk $(BOARD) $(@D)

$(IMAGE).raucb: $(PIECES)/root.squashfs image/make-bundle
	image/make-bundle $(BOARD) $< $(KEY) $$(cat $(PIECES)/version) $@

# The root is packed already, and the rest is empty.
$(IMAGE).img.xz: $(PIECES)/disk.img
	xz -0 -T0 <$< >$@

$(IMAGE).rpi-imager-manifest: $(IMAGE).img.xz image/make-manifest
	image/make-manifest $(BOARD) $(PIECES)/disk.img $< >$@

test-image: image ## that image in QEMU; for pc, with power cuts and updates
	@scripts/install-packages test page image-test
	@$(MAKE) $(JOBS) -k $(addsuffix .boot,$(shell sed -n 's/.*def \(test_\w*\).*/\1/p' \
		$(or $(IMAGE_TESTS),$(error tests/image has no tests of $(BOARD)))))

# Debian 12's QEMU has no model of a Pi 4.
QEMU_ROOT = $(CACHE)/qemu
$(QEMU_ROOT):
	rm -rf $@.part && mkdir -p $(@D)
	scripts/debian-root 13 $@.part --format=directory --variant=extract --include=qemu-system-arm
	mv $@.part $@

# Each test has a computer of its own, which keeps one core busy.
%.boot: FORCE $(if $(filter pi4,$(BOARD)),$(QEMU_ROOT))
	@BUILD=$(BUILD) KEY=$(KEY) QEMU_ROOT=$(QEMU_ROOT) $(call unittest,-v -k $* $(IMAGE_TESTS))
