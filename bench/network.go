//go:build linux

package main

import (
	"errors"
	"math"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// losePackets has the kernel drop a share of what arrives at each socket that this process has,
// before TCP or QUIC sees it.
func losePackets(percent int) error {
	const randomNumber = 0xfffff000 + 56 // SKF_AD_OFF + SKF_AD_RANDOM
	filter := [...]unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: randomNumber},
		{Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: uint32(percent) * (math.MaxUint32 / 100), Jt: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: 0},
		{Code: unix.BPF_RET | unix.BPF_K, K: math.MaxUint32},
	}
	open, err := os.ReadDir("/proc/self/fd")
	if percent == 0 || err != nil {
		return err
	}
	for _, entry := range open {
		err := unix.SetsockoptSockFprog(int(number(entry.Name())), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER,
			&unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]})
		if err != nil && !errors.Is(err, unix.ENOTSOCK) && !errors.Is(err, unix.EBADF) {
			return err
		}
	}
	return nil
}

// loopback returns what has crossed the loopback device, which counts from the IP header up.
func loopback() (bytes, packets float64) {
	devices, _ := os.ReadFile("/proc/net/dev")
	_, counts, _ := strings.Cut(string(devices), "lo:")
	fields := append(strings.Fields(counts), "", "")
	return number(fields[0]), number(fields[1])
}
