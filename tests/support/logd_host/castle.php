<?php
require_once 'common.php';
page_header('Castle');
page_footer();
