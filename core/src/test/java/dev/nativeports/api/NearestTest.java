package dev.nativeports.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NearestTest {
    private static final List<String> NAMES = List.of("hiredis", "libuv", "ibverbs", "nccl", "rccl", "cuda");

    @ParameterizedTest
    @CsvSource({"hiredes, hiredis", "uv, libuv", "NCCL, nccl", "libibverbs, ibverbs", "redis, hiredis"})
    void suggestsTheLikelyName(String typed, String meant) {
        assertThat(Nearest.to(typed, NAMES)).contains(meant);
    }

    @Test
    void suggestsNothingForAStranger() {
        assertThat(Nearest.to("postgresql", NAMES)).isEmpty();
    }
}
