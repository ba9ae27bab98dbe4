<?php
require_once 'common.php';
page_header('Village');
page_footer();
