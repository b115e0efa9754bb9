package dev.nativeports.derive.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.c.TranslationUnit;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProposedRulesTest {
    @Test
    void aStatusTypeOutputsOwnershipAndLengthsAreProposed() {
        assertThat(proposed("""
                typedef unsigned long size_t;
                typedef enum { X_OK, X_BAD } x_status;
                typedef enum { X_RED } x_colour;
                typedef struct db db;
                const char *x_strerror(x_status);
                x_status x_open(const char *name, db **db);
                db *x_clone(db *);
                db *x_current(void);
                x_colour x_get_colour(db *, int *shade);
                x_status x_write(db *, const void *data, size_t size);
                x_status x_write_many(const void *data, size_t size, size_t count);
                x_status x_get_all(int *numbers, int count);
                """))
                .isEqualTo(
                        "{$errors=[{type=x_status, ok=[X_OK], message=x_strerror}, {functions=[x_clone], fails=null}]"
                                + ", $outputs={x_get_colour=[shade], x_open=[db]}, $owned=[x_open, x_clone], $lengths={x_get_all={numbers=count}, x_write={data=size}}}");
    }

    @Test
    void plainIntegersGoByTheMacrosForTheirCodes() {
        String functions = "int x_read(void); int x_write(void); const char *x_error_string(int);";

        assertThat(proposed("#define X_OK 0\n#define X_BAD 1\n" + functions))
                .isEqualTo("{$errors=[{functions=[x_*], ok=[X_OK], message=x_error_string}]}");
        assertThat(proposed("#define X_OK 0\n#define X_BAD (-1)\n" + functions)).contains("fails=negative");
        assertThat(proposed("int add(int, int);")).isEqualTo("{}");
    }

    private static String proposed(String header) {
        TranslationUnit unit = TranslationUnit.parse(header);
        return ProposedRules.of(unit, unit.declarations().values(), Set.of("db"))
                .toString();
    }
}
