package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Command;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real libraries that report their errors by {@code longjmp}. */
@NotQuick("it needs libpng, libjpeg and Lua")
class LongJumpTest {
    private BindingsBench bench;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        bench = new BindingsBench(folder);
    }

    @Test
    void libpngThrowsWhatItsErrorFunctionOrAReadFunctionDoes() throws IOException {
        bench.add(Fixtures.PORTS.resolve("libpng"), null);
        assertThat(run("Thread.setDefaultUncaughtExceptionHandler((thread, e) -> say(\"shown\"));" + shownIn("libpng")
                        + """
                png_info info = png_create_info_struct(png);
                png_rw_ptr[] readers = {
                    png_rw_ptr.of((p, data, length) -> { for (int i = 0; i < length; i++) data.put(i, (byte) 7); }),
                    png_rw_ptr.of((p, data, length) -> { throw new IllegalStateException("no more input"); }),
                    png_rw_ptr.of((p, data, length) -> png_error(p, "given up"))};
                for (png_rw_ptr reader : readers) {
                    String last = "";
                    for (int i = 0; i < 200; i++) {
                        png_struct each = png_create_read_struct(PNG_LIBPNG_VER_STRING, null, fail, null);
                        png_set_read_fn(each, null, reader);
                        try { png_read_info(each, info); } catch (IllegalStateException e) { last = e.getMessage(); }
                        png_destroy_read_struct(each, (png_info) null, (png_info) null);
                    }
                    say(last);
                }"""))
                .containsExactly("Not a PNG file", "no more input", "given up");
    }

    @Test
    void libjpegThrowsWhatItsErrorHandlerDoes() throws IOException {
        bench.add(Fixtures.PORTS.resolve("libjpeg-turbo"), null, "libjpeg");
        assertThat(run(shownIn("libjpeg-turbo") + """
                jpeg_CreateDecompress(decoder, JPEG_LIB_VERSION, decoder.sizeof());
                BytePointer damaged = new BytePointer("no picture");
                for (int i = 0; i < 2; i++) {
                    jpeg_mem_src(decoder, damaged, 10);
                    try { jpeg_read_header(decoder, 1); } catch (IllegalStateException e) { say(e.getMessage().replaceAll("[0-9]+", "N")); }
                    jpeg_abort_decompress(decoder);
                }
                jpeg_destroy_decompress(decoder);""")).containsExactly("JPEG error N", "JPEG error N");
    }

    /** Its port has no rule. The errors pass through one and through two Java functions, and a coroutine yields through one. */
    @Test
    void luasErrorsPassThroughJavaFunctions() throws IOException {
        bench.add(
                bench.define("lua", "lua.h", "lua5.4", "{\"headers\": [\"lua.h\", \"lauxlib.h\", \"lualib.h\"]}"),
                null);
        assertThat(run("""
                Thread.setDefaultUncaughtExceptionHandler((thread, e) -> say("shown " + e));
                lua_State lua = luaL_newstate();
                luaL_openlibs(lua);
                int[] finished = {0};
                java.util.Map.of(
                        "twice", lua_CFunction.of(L -> { try { lua_pushinteger(L, 2 * luaL_checkinteger(L, 1)); return 1; } finally { finished[0]++; } }),
                        "fail", lua_CFunction.of(L -> { try { luaL_error(L, "from %s", "Java"); } catch (Error swallowed) { } return 0; }),
                        "apply", lua_CFunction.of(L -> { lua_callk(L, 1, 1, 0, null); return 1; }),
                        "protect", lua_CFunction.of(L -> { lua_pushinteger(L, lua_pcallk(L, 1, 1, 0, 0, null)); return 1; }),
                        "pause", lua_CFunction.of(L -> lua_yieldk(L, 1, 0, null)))
                    .forEach((name, function) -> { lua_pushcclosure(lua, function, 0); lua_setglobal(lua, name); });
                for (String script : new String[] {"return twice(21)", "return twice('x')", "return select(2, pcall(fail))",
                        "return apply(twice, {})", "return protect(twice, {})", "return coroutine.wrap(function() pause(7) end)()",
                        "for i = 1, 20000 do pcall(apply, twice, 'x') end return twice(4)"}) {
                    luaL_loadstring(lua, script);
                    say(lua_pcallk(lua, 0, 1, 0, 0, null) + " " + lua_tolstring(lua, -1, null).getString().replaceAll(".*[(]|[)]", ""));
                    lua_settop(lua, 0);
                }
                say(finished[0]);
                lua_close(lua);"""))
                .containsExactly(
                        "0 42",
                        "2 number expected, got string",
                        "0 from Java",
                        "2 number expected, got table",
                        "0 2",
                        "0 7",
                        "0 8",
                        "20005");
    }

    /** The last Java block of a port's usage page. */
    private static String shownIn(String port) throws IOException {
        return Files.readString(Fixtures.PORTS.resolve(port + "/usage"))
                .replaceFirst("(?s).*```java\n(.*?)```.*", "$1");
    }

    private List<String> run(String body) throws IOException {
        return bench.run(Command.of(bench.java(List.of(bench.classesWith("Program", body)), "Program")));
    }
}
