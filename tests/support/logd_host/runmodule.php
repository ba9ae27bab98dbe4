<?php
require_once 'common.php';
require 'lib/modules.php';
call_user_func($_GET['module'] . '_run');
