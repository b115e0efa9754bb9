<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.mirror</groupId>
  <artifactId>git-registry</artifactId>
  <versioning>
    <release>ebc8092ae522e5960c51fc52c5defafe776d67ca98b73fd07e8631de32e3cafb</release>
    <versions>
      <version>ebc8092ae522e5960c51fc52c5defafe776d67ca98b73fd07e8631de32e3cafb</version>
    </versions>
    <lastUpdated>20261231172851</lastUpdated>
  </versioning>
</metadata>
