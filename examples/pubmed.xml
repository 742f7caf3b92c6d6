<?xml version="1.0" encoding="utf-8"?>
<!-- Invented records, in the form of a PubMed update file. -->
<PubmedArticleSet>
  <PubmedArticle>
    <MedlineCitation Status="MEDLINE" Owner="NLM">
      <PMID Version="1">990000101</PMID>
      <Article PubModel="Print">
        <Journal>
          <JournalIssue><PubDate><Year>2026</Year></PubDate></JournalIssue>
          <Title>Journal of Invented Examples</Title>
        </Journal>
        <ArticleTitle>Phage therapy against <i>Pseudomonas aeruginosa</i> biofilms in cystic fibrosis.</ArticleTitle>
        <Abstract>
          <AbstractText Label="BACKGROUND">Biofilms shield <i>Pseudomonas aeruginosa</i> from antibiotics in cystic fibrosis, and antibiotic resistance is rising.</AbstractText>
          <AbstractText Label="METHODS">We added a phage cocktail to biofilms grown from sputum of patients with cystic fibrosis.</AbstractText>
          <AbstractText Label="RESULTS">The phage cocktail thinned the biofilms and reversed antibiotic resistance. Phage therapy worked best before tobramycin.</AbstractText>
        </Abstract>
        <Language>eng</Language>
      </Article>
      <MeshHeadingList>
        <MeshHeading><DescriptorName>Cystic Fibrosis</DescriptorName></MeshHeading>
      </MeshHeadingList>
      <KeywordList Owner="NOTNLM"><Keyword>phage therapy</Keyword><Keyword>biofilm</Keyword></KeywordList>
    </MedlineCitation>
  </PubmedArticle>
  <DeleteCitation><PMID Version="1">990000100</PMID></DeleteCitation>
</PubmedArticleSet>
