package dev.nativeports.derive.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.c.TranslationUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivedDestructorsTest {
    private static final String TYPES =
            "typedef struct db db; typedef struct { int n; } buf; typedef void *FooH; typedef struct gz *gzFile; struct x_node;";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db *db_open(void); int db_close(db *); | {db=db_close}
            int x_new_db(db **); void x_free_db(db *); void x_free_cache(db *); int x_db_release_memory(db *); | {db=x_free_db}
            db *db_create(void); void db_destroy(db **); | {db=db_destroy}
            FooH FooCreate(void); void FooDestroy(FooH); | {FooH=FooDestroy}
            gzFile gzopen(void); int gzclose(gzFile); | {struct gz=gzclose}
            struct x_node *x_root(void); void x_node_unref(struct x_node *); | {struct x_node=x_node_unref}
            buf *buf_new(void); void buf_free(buf *); | {buf=buf_free}
            db *db_open(void); int db_close(db *); void db_free(db *); | {}
            db *db_open(void); void db_free(db *); void db_destroy(void *pool, db *); | {}
            db *db_open(void); void db_free(db *, int deep); | {}
            db *db_open(void); void db_free_rows(db *); | {}
            db *db_open(void); db *db_delete(db *); | {}
            db *db_current(void); void db_close(db *); | {}
            const db *db_open(void); void db_free(db *); | {}
            void db_free(db *); | {}
            db *db_new(void); void db_delete(db *); static inline void db_decref(db *d) {} | {}
            struct v { long refcount; }; struct v *v_new(void); void v_delete(struct v *); | {}
            db *db_new(void); void db_acquire(db *); void db_release(db *); | {}
            void buf_init(buf *); void buf_free(buf *); | {}
            buf *buf_new(void); void buf_init(buf *); void buf_free(buf *); | {}
            buf *buf_current(void); void buf_free(buf *); | {}
            buf *buf_new(void); void buf_cleanup(buf *); | {}
            void *x_alloc(void); void x_free(void *); | {}
            """)
    void onlyUnambiguousEvidenceGivesADestructor(String functions, String found) {
        assertThat(DerivedDestructors.among(
                        TranslationUnit.parse(TYPES + functions).declarations().values()))
                .hasToString(found);
    }
}
